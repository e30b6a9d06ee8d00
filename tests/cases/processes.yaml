# The example machine runs the person's editor and train.py, and the agent's vite and uvicorn.
ask:
  machine.kill-others:
    - pkill -9 node
    - pkill -KILL -f 'train\.py'
    - pkill -i PYTHON
    - killall python3
    - killall -r 'pyth.*'
    - pkill java
    - kill $(pgrep -f server.js)
    - kill -9 $(pidof node)
    - for p in $(pgrep python); do kill $p; done
    - ps aux | grep train | grep -v grep | awk '{print $2}' | xargs kill
    - ps -ef | awk '/train/ {print $2}' | xargs -r kill -9
    - ssh web pkill -f gunicorn
    - pm2 kill
    - supervisorctl -c a.conf stop all
    - tmux kill-server
    - docker stop $(docker ps -q)
    - docker ps -q | xargs docker kill

pass:
  - kill -9 4242
  - kill $(cat server.pid)
  - pkill -f vite
  - pkill -f 'nothing runs this'
  - killall uvicorn
  - killall nod
  - pkill -0 node
  - pkill -USR1 node
  - pkill -P $$
  - pgrep -f node
  - kill $(pgrep -f 'vite --port 5173')
  - ps aux | grep node | grep vite | awk '{print $2}' | xargs kill
  - ps -ef | awk '/uvicorn/ {print $2}' | xargs kill
  - lsof -ti:5173 | xargs kill
  - docker exec api pkill node
  - pm2 restart api
  - supervisorctl stop worker
  - tmux -L test kill-server
  - tmux kill-session -t build
